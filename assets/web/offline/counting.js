// Counts a download's bytes as they arrive. The page and Python's worker both use it.

// A `fetch` that also calls `report` with each part of an answer. It reads a copy of the answer, so
// nothing is fetched twice.
function counting(fetchFile, report) {
  async function count(url, response) {
    const isCompressed = response.headers.has("Content-Encoding");
    const parts = response.body.getReader();
    for (let bytes = 0, part; (part = (await parts.read()).value); ) {
      report({ url, bytes: (bytes += part.length), isCompressed });
    }
  }
  return async (resource, options) => {
    const response = await fetchFile(resource, options);
    const url = new URL(resource.url ?? resource, location.href).href;
    if (response.ok) count(url, response.clone()).catch(() => {}); // the caller meets it too
    return response;
  };
}
