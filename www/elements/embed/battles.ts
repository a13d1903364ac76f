// The entry point of oddsmith.js. The build wraps it so that it does nothing on a server, or a second time.
import "./german.ts";
import "../duel/define.ts";
import "../battle/define.ts";
