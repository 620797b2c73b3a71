
// Each element with data-live keeps asking for its address, and takes on what has changed. The page's own is "".
const pause = 1500;
const followed = new WeakSet();
const ticked = () => [...document.querySelectorAll("#trials :checked")].map((box) => box.value);
const keyOf = (node) => node.id || (node.nodeName === "TR" && node.dataset.trial) || "";

// morph makes a node equal to a fresh one. It keeps every node that it can, and with it the reader's scroll
// position, focus, ticks and selected text.
function morph(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (!fresh.data.startsWith(node.data)) node.data = fresh.data;
    else if (fresh.length > node.length) node.appendData(fresh.data.slice(node.length));
    return;
  }
  if (node.dataset.live || node.isEqualNode(fresh)) return;
  for (const name of node.getAttributeNames()) if (name !== "open" && !fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  morphChildren(node, fresh);
}

function morphChildren(parent, fresh) {
  // Text belongs to the element after it, so that white space cannot push a kept element out of its place.
  const kind = (node) => `${node.nodeName} ${keyOf(node.nodeType === Node.TEXT_NODE ? node.nextSibling ?? node : node)}`;
  const spare = Map.groupBy(parent.childNodes, kind);
  const children = [...fresh.childNodes].map((child) => {
    const kept = spare.get(kind(child))?.shift();
    if (kept) morph(kept, child);
    return kept ?? child;
  });
  for (const unused of [...spare.values()].flat()) unused.remove();
  // Moving a node takes the focus and the selection off it, so the others move around one that holds either.
  const held = [document.activeElement, getSelection().anchorNode];
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next || held.some((node) => child.contains(node))) next = child.nextSibling;
    else parent.insertBefore(child, next);
  }
}

// update reports whether the part is now up to date.
function update(part, fresh) {
  const log = part.querySelector("#lines");
  const atEnd = !log || log.scrollTop + log.clientHeight >= log.scrollHeight - 4;
  // The end of a long log moves on, which would pull the lines from under a reader who has scrolled back.
  if (part.id === "log" && !atEnd && !fresh.getElementById("lines")?.textContent.startsWith(log.textContent)) return false;
  const lit = document.querySelector(".lit")?.dataset.trial;
  for (const mark of marksOf(fresh, lit)) mark.classList.add("lit");
  sortTable(fresh);
  morphChildren(part, fresh.getElementById(part.id));
  if (part.id === "page") document.title = fresh.title;
  if (part.id === "log" && atEnd) part.querySelector("#lines")?.scrollTo(0, 1e9);
  showChoice();
  followAll();
  return true;
}

async function follow(part) {
  // What the page shows stays, below a notice, for as long as there is nothing newer.
  const notify = (text) => {
    const notice = document.getElementById("notice");
    if (part.id === "page" && notice.textContent !== text) notice.textContent = text;
  };
  const wait = () => new Promise((done) => setTimeout(done, pause));
  if (part.id === "page") await wait();
  for (let version = ""; part.isConnected; await wait()) {
    if (document.hidden) continue;
    let response, text;
    try {
      response = await fetch(part.dataset.live, { headers: { "If-None-Match": version } });
      text = await response.text();
    } catch {
      notify("kubectl optjob ui has stopped. This page goes on once you start it on the same port, and open its new address.");
      continue;
    }
    const fresh = new DOMParser().parseFromString(text, "text/html");
    if (response.status === 304) notify("");
    else if (!response.ok) notify(fresh.getElementById("notice")?.textContent ?? text);
    else if (update(part, fresh)) version = response.headers.get("ETag");
  }
}

function followAll() {
  for (const part of document.querySelectorAll("[data-live]")) {
    if (!followed.has(part)) follow(part);
    followed.add(part);
  }
}

function showChoice() {
  const count = ticked().length;
  const button = document.querySelector("#compare button");
  if (button) Object.assign(button, { disabled: count < 2, textContent: count > 0 ? `Compare ${count}` : "Compare" });
}

document.addEventListener("click", (event) => {
  if (event.target.closest("#trials")) {
    // The browser's history brings both back after a reload, or a visit to a trial.
    history.replaceState({ order, ticked: ticked() }, "");
    showChoice();
  }
  const mark = event.target.closest("#search figure [data-trial]");
  if (mark) location.assign(mark.closest("main").dataset.trials + encodeURIComponent(mark.dataset.trial));
});

// The policy lets no form be sent.
document.addEventListener("submit", (event) => {
  event.preventDefault();
  location.assign(`${event.target.action}?${new URLSearchParams(new FormData(event.target))}`);
});

order = history.state?.order ?? null;
sortTable(document);
for (const box of document.querySelectorAll("#trials input")) box.checked = history.state?.ticked.includes(box.value) ?? false;
showChoice();
followAll();
