// The timeline page in a real browser. The specs share one, since it is slow to start.

import "./specs/lanes.js";
import "./specs/controls.js";
import "./specs/findings.js";
import "./specs/truth.js";
import "./specs/fight.js";
import "./specs/phone.js";
import "./specs/reading.js";
