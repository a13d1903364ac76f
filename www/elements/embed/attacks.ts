// The entry point of oddsmith-attack.js. The build wraps it so that it does nothing on a server, or a second time.
import "./german-attacks.ts";
import "../attack/define.ts";
