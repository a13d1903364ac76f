/** The attribute that stands for a key of an element's input: `guesserFunds` is `guesser-funds`. */
export function attributeName(key: string): string {
  return key.replace(/[A-Z]/g, "-$&").toLowerCase();
}
