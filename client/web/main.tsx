import "./shell/browser.js";
import { render } from "preact";
import { App } from "./shell/app.js";
import { PageConnection } from "./shell/connection.js";
import { Profile } from "./shell/profile.js";

/** The folder that the page was served from, which is also the server's address. */
const folder = new URL(".", location.href);
const profile = new Profile(folder.pathname);

// The sentence in the HTML stays unless the page has been drawn.
const root = document.createElement("div");
render(<App profile={profile} connection={new PageConnection(folder.href, profile)} />, root);
document.body.replaceChildren(root);
