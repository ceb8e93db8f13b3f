// The studio's script starts here. It is in React, as its libraries are. `docs/architecture.md` says how it fits.
import "@xyflow/react/dist/style.css";
import "./style.css";

import { createRoot } from "react-dom/client";

import { App } from "./app";
import { followTheServer } from "./store";

createRoot(document.body.appendChild(document.createElement("div"))).render(<App />);
void followTheServer();
