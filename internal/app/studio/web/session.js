// The token, which is kept for a tab alone and never on disk. The open tabs hand it to a new one.

const channel = new BroadcastChannel("token");
/** How long a new tab waits for the others, in milliseconds. */
const answerWait = 400;

export const token = () => sessionStorage.getItem("token") ?? "";

/** @param {string} given */
export function signIn(given) {
  sessionStorage.setItem("token", given);
  channel.postMessage(given);
}

/** Asks the other tabs for the token, unless this one has it. */
export async function borrowToken() {
  if (token()) return;
  channel.postMessage("");
  await new Promise((resolve) => {
    channel.addEventListener("message", ({ data }) => data && resolve(data));
    setTimeout(resolve, answerWait);
  });
}

channel.onmessage = ({ data }) => {
  if (data) sessionStorage.setItem("token", data);
  else if (token()) channel.postMessage(token());
};
