export { addServeCommand, defaultStore } from "./serve.js";
