// Your finished rounds, the people whom you have played, and your ratings.

import { actOnce, refresher } from "./actions.js";
import { call } from "./api.js";
import { openChallengeForm } from "./challenges.js";
import { $, element, fill, onPress } from "./dom.js";
import { addressOfRound } from "./review.js";
import { safetyButton } from "./safety.js";
import * as words from "./words.js";

const FIRST_SHOWN = 5;
const MORE_SHOWN = 20;
const LARGEST_PAGE = 100;

/** A list that grows by a button. All of its rows are read each time, since any may have a new name. */
class PagedList {
  constructor(path, list, moreButton, row) {
    Object.assign(this, { path, list, moreButton, row, wanted: FIRST_SHOWN });
    this.refresh = refresher(() => this.#read());
  }

  start() {
    onPress(this.moreButton, () => actOnce(this.path, () => this.#showMore()));
  }

  async #read() {
    const results = [];
    let cursor = "";
    while (cursor !== null && results.length < this.wanted) {
      const limit = Math.min(this.wanted - results.length, LARGEST_PAGE);
      const page = await call("GET", `${this.path}?limit=${limit}&cursor=${cursor}`);
      results.push(...page.results);
      cursor = page.next_cursor;
    }
    fill(this.list, results.map(this.row));
    this.moreButton.hidden = cursor === null;
  }

  async #showMore() {
    const firstAdded = this.list.children.length;
    this.wanted += MORE_SHOWN;
    await this.refresh();
    this.list.children[firstAdded]?.querySelector("a, button").focus();
  }
}

const rounds = new PagedList("/rounds", $("#rounds"), $("#older"), roundRow);
const opponents = new PagedList("/opponents", $("#opponents"), $("#more-opponents"), opponentRow);

export const refreshRounds = rounds.refresh;
export const refreshOpponents = opponents.refresh;

export const refreshRatings = refresher(async () => {
  const { results } = await call("GET", "/ratings");
  fill($("#ratings"), results.map((rating) => element("li", {}, words.rating(rating))));
});

export function start() {
  rounds.start();
  opponents.start();
}

function roundRow(round) {
  const text = element("span", {}, element("strong", {}, words.heading(round)), element("small", {}, words.summary(round)));
  const link = element("a", { href: `#${addressOfRound(round.game_id, round.number)}` }, text);
  return element("li", {}, link, safetyButton(round.opponent_player, round.game_id));
}

function opponentRow({ player, ...score }) {
  const name = words.playerName(player);
  const button = element("button", {}, "Challenge");
  button.setAttribute("aria-label", `Challenge ${name}`);
  button.dataset.key = `challenge ${player.id}`;
  // The challenge may have shown that the player is gone.
  onPress(button, () => openChallengeForm(player).addEventListener("close", refreshOpponents));
  const details = [words.tally(score), words.when(score.last_played_at)].map((line) => element("small", {}, line));
  const who = element("span", {}, element("strong", {}, element("bdi", {}, name)), ...details);
  return element("li", {}, who, button, safetyButton(player));
}
