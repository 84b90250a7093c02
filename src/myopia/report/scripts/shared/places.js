// Where the reader is after a view has been drawn anew: what is in sight, and what has the focus.
// The browser cannot see to either, since a view is drawn after the fragment has changed.

const SCROLLING = [".pane", ".panel"];
const places = new Map();
let currentEntry = null, wantedPlace = null, wantedResult = null;

/** A control that lies within `data-shows="ID"` changes the element with that id. */
function noteResult({ target }) {
  wantedResult = target.closest("[data-shows]")?.dataset.shows;
}

/** The element that stands for this one in a view that has been drawn anew. */
function twinOf(element) {
  if (element.isConnected) return element;
  const isAlike = (each) => each.textContent === element.textContent && each.getAttribute("href") === element.getAttribute("href");
  return document.getElementById(element.id) ?? [...main.querySelectorAll(element.localName)].find(isAlike);
}

/** Scrolls no further than it takes to have the top of the element well in sight. */
function reveal(element) {
  const { top, height } = element.getBoundingClientRect();
  const covered = Math.max(0, document.querySelector("#warnings.grave")?.getBoundingClientRect().bottom ?? 0) + 8;
  scrollBy(0, top - clamp(top, covered, Math.max(covered, innerHeight - Math.min(height, 0.6 * innerHeight))));
}

function arrive(focused, inSameView) {
  const result = inSameView && document.getElementById(wantedResult);
  wantedResult = null;
  if (result) reveal(result);
  if (focused.isConnected || document.activeElement !== document.body) return;
  const twin = inSameView ? twinOf(focused) : document.getElementById(focused.id);
  if (result && !result.hasAttribute("tabindex")) result.tabIndex = -1;
  (twin || result || main).focus({ preventScroll: true });
}

/** Notes the place in the entry that is being left. Gives the place in this one, if the reader has been here. */
function enterHistoryEntry() {
  history.scrollRestoration = "manual";
  wantedPlace = null;
  const offsets = (selector) => [document.querySelector(selector)?.scrollLeft, document.querySelector(selector)?.scrollTop];
  if (currentEntry) places.set(currentEntry, { page: scrollY, inner: SCROLLING.map(offsets), focused: document.activeElement });
  const place = history.state?.entry !== currentEntry && places.get(history.state?.entry);
  if (!history.state?.entry) history.replaceState({ entry: `${performance.timeOrigin}-${performance.now()}-${places.size}` }, "");
  currentEntry = history.state.entry;
  return place;
}

function returnTo(place) {
  SCROLLING.forEach((selector, position) => document.querySelector(selector)?.scrollTo(...place.inner[position]));
  scrollTo(0, place.page);
  wantedPlace = { page: place.page, reached: scrollY };
  (twinOf(place.focused) ?? main).focus({ preventScroll: true });
}

/** A chart has made the page longer. Go on to the place, unless the reader has moved since. */
function keepPlace() {
  if (wantedPlace?.reached !== scrollY) return;
  scrollTo(0, wantedPlace.page);
  wantedPlace.reached = scrollY;
}
