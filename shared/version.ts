/** The release, as in the root `package.json`. A test keeps the two equal. */
export const VERSION = "2.0.0";
