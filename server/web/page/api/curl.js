// A request as a command for a POSIX shell.

/** @param {string} word */
const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

/**
 * @param {object} request
 * @param {string} request.address
 * @param {string} request.body
 * @param {string} request.output The file to write.
 * @param {boolean} request.needsKey The command then reads it from LAMBERT_API_KEY.
 */
export function curlCommand({ address, body, output, needsKey }) {
  // A terminal would act on control characters, which a valid scene can hold only in comments.
  const lines = body
    .replace(/[^\t\n\x20-\x7e\x80-\uffff]/g, " ")
    .trimEnd()
    .split("\n");
  // The shell takes the lines as they are, up to one that holds only this word.
  let end = "SCENE";
  while (lines.includes(end)) end += "_";

  return [
    `curl -sS --fail-with-body ${quoted(address)} \\`,
    ...(needsKey ? ['  -H "Authorization: Bearer $LAMBERT_API_KEY" \\'] : []),
    `  -o ${quoted(output)} --data-binary @- <<'${end}'`,
    ...lines,
    `${end}\n`,
  ].join("\n");
}
