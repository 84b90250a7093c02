// How far each entry of the history was scrolled. The browser cannot return there by itself, since a view is drawn later.

const SCROLLING = [".pane", ".panel"];
const places = new Map();
let currentEntry = null, wantedPlace = null;

/** Notes the place in the entry that is being left. Gives the place in this one, if the reader has been here. */
function enterHistoryEntry() {
  history.scrollRestoration = "manual";
  wantedPlace = null;
  const offsets = (selector) => [document.querySelector(selector)?.scrollLeft, document.querySelector(selector)?.scrollTop];
  if (currentEntry) places.set(currentEntry, { page: scrollY, inner: SCROLLING.map(offsets) });
  if (!history.state?.entry) history.replaceState({ entry: `${performance.timeOrigin}-${performance.now()}-${places.size}` }, "");
  currentEntry = history.state.entry;
  return places.get(currentEntry);
}

function returnTo(place) {
  SCROLLING.forEach((selector, position) => document.querySelector(selector)?.scrollTo(...place.inner[position]));
  scrollTo(0, place.page);
  wantedPlace = { page: place.page, reached: scrollY };
}

/** A chart has made the page longer. Go on to the place, unless the reader has moved since. */
function keepPlace() {
  if (wantedPlace?.reached !== scrollY) return;
  scrollTo(0, wantedPlace.page);
  wantedPlace.reached = scrollY;
}
