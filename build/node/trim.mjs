// Cuts from Pyodide's WebAssembly and its script all that only extension modules would reach.
// Each start would otherwise unpack, compile and link it. See trimmed_pyodide() in ../tools.py.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** @type {{modules: string, folder: string}} */
const job = JSON.parse(process.argv[2]);
const require = createRequire(join(job.modules, "."));
/** @type {typeof import("esbuild")} */
const esbuild = require("esbuild");
/** @type {typeof import("binaryen")} */
const { default: binaryen } = await import(pathToFileURL(require.resolve("binaryen")).href);

// How the script offers each C symbol, and each of its own functions, to other scripts.
const C_SYMBOL = /var _(\w+)=Module\["_\1"\]=(?:wasmExports\["\1"\]|\d[\de]*);/g;
const OWN_SYMBOL = /(?<=[;}])Module\["(\w+)"\]=\1;/g;
// Only the dynamic linker reads these, and they would keep every function in.
const SIGNATURE = /(?<=[;}])\w+\.sig="\w+";/g;
const IMPORTS = /(?<=var wasmImports=\{)[^}]+/;
const BODY = /(?<=var moduleRtn;)[^]+(?=return moduleRtn;)/;

const { Features } = binaryen;
// What Pyodide is built with. With more, Binaryen writes forms that older browsers can't read.
const FEATURES =
  Features.BulkMemory |
  Features.BulkMemoryOpt |
  Features.ExceptionHandling |
  Features.Multivalue |
  Features.MutableGlobals |
  Features.NontrappingFPToInt |
  Features.ReferenceTypes |
  Features.SignExt;

/** @param {string} name */
const stock = (name) => readFileSync(join(job.modules, "pyodide", name));

/** @param {Uint8Array<ArrayBuffer>} wasm @param {(name: string) => boolean} isUsed */
function trimmedWasm(wasm, isUsed) {
  const module = binaryen.readBinary(wasm);
  module.setFeatures(FEATURES);
  for (const { name } of WebAssembly.Module.exports(new WebAssembly.Module(wasm))) {
    if (!isUsed(name)) module.removeExport(name);
  }
  module.runPasses(["remove-unused-module-elements"]);
  return new Uint8Array(module.emitBinary());
}

/** @param {string} script @param {string} loader @param {Uint8Array<ArrayBuffer>} wasm */
function trimmedScript(script, loader, wasm) {
  const imported = new Set(WebAssembly.Module.imports(new WebAssembly.Module(wasm)).map(({ name }) => name));
  const properties = new Set((script.replace(OWN_SYMBOL, "") + loader).match(/(?<=[."'])\w+/g));
  const cut = script
    .replace(IMPORTS, (all) => `${all.split(",").filter((one) => imported.has(one.split(":")[0]))}`)
    .replace(OWN_SYMBOL, (line, name) => (properties.has(name) ? line : ""))
    .replace(SIGNATURE, "")
    // A direct `eval` might name anything, so nothing near one is ever dropped.
    .replace(/\beval\(/g, "(0,eval)(");
  // esbuild drops unused code only at a file's top level, so it is given the function's body.
  return cut.replace(BODY, (body) => {
    const options = { minify: true, treeShaking: true, logLevel: /** @type {const} */ ("error") };
    return esbuild.transformSync(body, options).code;
  });
}

const [script, loader] = [String(stock("pyodide.asm.js")), String(stock("pyodide.mjs"))];
const words = new Set((script.replace(C_SYMBOL, "") + loader).match(/\w+/g));
/** @param {string} name */
const isNamed = (name) => words.has(name) || words.has(`_${name}`);

const wasm = trimmedWasm(stock("pyodide.asm.wasm"), isNamed);
const linked = script.replace(C_SYMBOL, (line, name) => (isNamed(name) ? line : ""));
writeFileSync(join(job.folder, "pyodide.asm.wasm"), wasm);
writeFileSync(join(job.folder, "pyodide.asm.js"), trimmedScript(linked, loader, wasm));
