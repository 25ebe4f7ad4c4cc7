/** The first byte of a whole, uncompressed text message: RFC 6455, section 5.2. */
const FINAL_TEXT = 0x81;
const TWO_BYTE_LENGTH = 126;
const EIGHT_BYTE_LENGTH = 127;

/**
 * Text as a WebSocket frame from a server. `ws` would build a header for each recipient and write it apart from the
 * text; this is built once for all of them, and is one write.
 */
export function textFrame(text: string): Buffer {
  const length = Buffer.byteLength(text);
  const head = length < TWO_BYTE_LENGTH ? 2 : length <= 0xffff ? 4 : 10;
  const frame = Buffer.allocUnsafe(head + length);
  frame[0] = FINAL_TEXT;
  frame[1] = head === 2 ? length : head === 4 ? TWO_BYTE_LENGTH : EIGHT_BYTE_LENGTH;
  if (head === 4) frame.writeUInt16BE(length, 2);
  if (head === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  frame.write(text, head);
  return frame;
}

/**
 * The same frame as a string of one character for each byte, if the text is ASCII and of middling length, as most
 * replies are. Node writes such a string without allocating a buffer for it.
 */
export function asciiFrame(text: string): string | undefined {
  const { length } = text;
  if (length < TWO_BYTE_LENGTH || length > 0xffff || Buffer.byteLength(text) !== length) return undefined;
  return String.fromCharCode(FINAL_TEXT, TWO_BYTE_LENGTH, length >> 8, length & 0xff) + text;
}
