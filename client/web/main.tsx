import { render } from "preact";

render(<h1>Tic-tac-toe</h1>, document.body);
