// Gives .wasm downloads their proper type.
//
// A browser compiles a download only if the host calls it application/wasm, and not every host
// knows that type. The page and Python's worker both run this, to supply it.

// A guest's page opens even where WebAssembly is turned off.
for (const name of self.WebAssembly ? ["compileStreaming", "instantiateStreaming"] : []) {
  const compile = WebAssembly[name];
  WebAssembly[name] = async (download, ...rest) => {
    const response = await download;
    const headers = { "Content-Type": "application/wasm" };
    // The browser keeps compiled code only for a response that is left as it came.
    const isRight = response.headers.get("Content-Type") === headers["Content-Type"];
    const { body, status } = response;
    return compile(isRight ? response : new Response(body, { status, headers }), ...rest);
  };
}
