// A link that takes the player to a game, wherever they are on the page.

import { act } from "./actions.js";
import * as dialogs from "./dialogs.js";
import { element } from "./dom.js";
import { goToTable } from "./screen.js";
import * as table from "./table.js";

export function linkToGame(id, ...children) {
  const link = element("a", { href: table.addressOf(id) }, ...children);
  link.addEventListener("click", (event) => {
    const opensInNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (id !== table.gameId || opensInNewTab) return;
    // The game is on the table already, so nothing else would bring it into view.
    if (location.hash === link.hash) {
      event.preventDefault();
      dialogs.closeAll();
      act(table.catchUp);
    }
    goToTable();
  });
  return link;
}
