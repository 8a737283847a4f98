const assert = require("node:assert/strict");
const bare = new WebAssembly.Module(require("node:fs").readFileSync(process.argv[2]));
assert.deepEqual(WebAssembly.Module.imports(bare), []);
const calls = new WebAssembly.Instance(bare).exports;

assert.equal(calls.optimum(100), 3164n); // OEIS A019312
assert.equal(calls.boxes_are_winning(7n, 8n, 17n), 1);
assert.equal(calls.boxes_are_winning(2n, 6n, 10n), 0);
assert.equal(calls.only_a_time_limit_is_refused(), 1);
console.log("The calls from WebAssembly work with no imports.");
