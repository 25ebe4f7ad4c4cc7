export { addBackupCommand } from "./backup.js";
export { defaultStore } from "./options.js";
export { addServeCommand } from "./serve.js";
