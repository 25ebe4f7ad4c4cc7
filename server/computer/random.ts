export { pick, type Random } from "./computer-player.js";
