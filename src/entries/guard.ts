export { InputError } from "../engine/diagnostics/input-error.js";
export { createGuard, type Guard, type GuardOptions, type Refusal } from "../jobs/enforce/guard.js";
