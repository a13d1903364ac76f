// The maths as the elements import it. Nothing here may be called until `start` has finished.
export * from "../../../js/guarded.ts";
