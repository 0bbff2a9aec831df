// An invite and a device code look alike, so this works out why one of them was refused.

import * as saved from "./saved.js";

const CODE_LENGTH = 12;

/** The invites that were made in this browser. Once one has expired, the API no longer knows it. */
const ownInvites = saved.list("noughts.invites");
const ownDeviceCodes = saved.list("noughts.device-codes");

/** The letters and digits of a code, whether it was typed on any keyboard or is within a link. */
function bare(text) {
  // Both sets of Arabic digits begin at a multiple of 16.
  const plain = text.normalize("NFKC").replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => digit.charCodeAt(0) % 16);
  return plain.replace(/.*(invite|link|code)=/i, "").replace(/[\W_]/g, "").toUpperCase();
}

export const rememberInvite = (invite) => ownInvites.add(bare(invite));

export const rememberDeviceCode = (code) => ownDeviceCodes.add(bare(code));

export const isOwnDeviceCode = (text) => ownDeviceCodes.has(bare(text));

export function whyNoInvite(text, { blocksSomebody }) {
  if (/link=/i.test(text)) return "That link is for your other device, and is not an invite. Use it under “You”.";
  if (ownInvites.has(bare(text))) return "That was your own invite, and it has expired or been withdrawn. Make a new one.";
  if (bare(text).length !== CODE_LENGTH) return "That is not a whole invite, which has 12 letters and digits. Check what you typed.";
  // The API refuses a blocked player's invite just as it does a wrong one.
  if (blocksSomebody) {
    return (
      "You cannot join this invite. If it is from a player whom you blocked, unblock them under “You” first. " +
      "If not, it is mistyped, expired or withdrawn."
    );
  }
  return (
    "No game has this invite. Check it for a typing mistake. It may have expired after a day, or been withdrawn. " +
    "A code from your other device goes under “You”."
  );
}

export function whyNoDeviceCode(text) {
  if (/invite=/i.test(text)) return "That is an invite to a game. In New Game, choose “A friend” and join with it there.";
  if (bare(text).length !== CODE_LENGTH) return "That is not a whole code, which has 12 letters and digits. Check what you typed.";
  return "This code is wrong, used or expired. Make a new one on your other device. For an invite, choose “A friend” in New Game.";
}
