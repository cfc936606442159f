// The WebAssembly module, which is packed into the script.

export function compile(): Promise<WebAssembly.Module> {
  const text = atob(PACKED_MODULE);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  // With this type it is compiled while it is unpacked.
  return WebAssembly.compileStreaming(
    new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }),
  );
}
