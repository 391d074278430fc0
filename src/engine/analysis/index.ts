export { namesIn } from "../core/named-crawlers.js";
export type { Cause } from "./budget.js";
export type { Comparison, SharedChange } from "./changes.js";
export { plainPathOf } from "./example.js";
export { type Extent, isShutOut, type Reach } from "./extent.js";
export {
  type AccessClaim,
  type Change,
  type Diff,
  type DiffOptions,
  diff,
  prove,
  type UsageChange,
} from "./library.js";
export { isAboutQuery, parameterExample, parameterName, parameterPatterns } from "./parameters.js";
export { commonPatterns, liesWithin, mayMeet, narrowedPatterns } from "./pattern-sets.js";
export type { Proof } from "./prove.js";
export { likenessOf, readingPairs } from "./readings.js";
export type { Opening } from "./rule-roles.js";
export { checkScope, requestedSpellings, type Scope, ScopeError } from "./scope.js";
export { Search } from "./search.js";
export type { SharedUsageChange, UsageConflict } from "./usage.js";
