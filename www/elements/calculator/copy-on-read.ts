interface Solved<Input, Result> {
  input: Input;
  result: Result;
}

/** For listeners, who may change what they are given. Copying takes a good part of a frame, so it waits until one looks. */
export function copyOnRead<Input, Result>(solved: Solved<Input, Result>): Solved<Input, Result> {
  let copy: Solved<Input, Result> | undefined;
  const copied = () => {
    copy ??= structuredClone(solved);
    return copy;
  };
  return {
    get input() {
      return copied().input;
    },
    get result() {
      return copied().result;
    },
  };
}
