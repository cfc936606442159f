/** The module, gzipped and in base64. `bundle.ts` fills it in. */
declare const PACKED_MODULE: string;

/** What wasm-bindgen makes of `src/lib.rs`. */
declare module "bindings" {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function ask(request: string, manifest: string, content: Uint8Array): Uint8Array<ArrayBuffer>;
  export function __wbg_reset_state(): void;
}
