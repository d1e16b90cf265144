// The dialog of daily deals: the four of a chosen day, and the archive as a calendar.

import { openAtDraw } from "./dialogs.js";
import { byId, chosenIn, element } from "./dom.js";
import { dailySlot, progress } from "./storage.js";

const PROGRESS_WORDS = { won: "Won", started: "In progress" };
const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const DAY_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

const twoDigits = (number) => String(number).padStart(2, "0");
const isoDate = (day) =>
  `${day.getFullYear()}-${twoDigits(day.getMonth() + 1)}-${twoDigits(day.getDate())}`;
const inWords = (day, options) => day.toLocaleDateString("en-GB", options);
const shifted = (day, days) => new Date(day.getFullYear(), day.getMonth(), day.getDate() + days);
const firstOfMonth = (day, months = 0) => new Date(day.getFullYear(), day.getMonth() + months);

/** Returns the function that opens the dialog. */
export function setUpCalendar(dealer) {
  const dialog = byId("daily-dialog");
  const levelButtons = [...byId("daily-levels").children];
  const slotOf = (day, level) => dailySlot(isoDate(day), level, Number(chosenIn("daily-draw")));
  let today, chosen;

  for (const button of levelButtons) {
    button.onclick = () => {
      dialog.close();
      dealer.resume(slotOf(chosen, button.dataset.level));
    };
  }
  byId("daily-draw").onchange = () => choose(chosen);
  byId("earlier").onclick = () => choose(firstOfMonth(chosen, -1));
  byId("later").onclick = () => choose(firstOfMonth(chosen, +1));
  byId("days").onkeydown = (event) => {
    if (!(event.key in DAY_STEPS)) return;
    event.preventDefault();
    choose(shifted(chosen, DAY_STEPS[event.key])).focus();
  };

  /** Show a day's deals and its month, and return its button. */
  function choose(day) {
    chosen = day > today ? today : day;
    const date = inWords(chosen, { dateStyle: "full" });
    byId("day").textContent = +chosen === +today ? `Today: ${date}` : date;
    for (const button of levelButtons) {
      const reached = progress(slotOf(chosen, button.dataset.level));
      button.querySelector("small").textContent = PROGRESS_WORDS[reached] ?? "Not played";
    }
    byId("month").textContent = inWords(chosen, { month: "long", year: "numeric" });
    byId("later").ariaDisabled = firstOfMonth(chosen, +1) > today;

    const first = firstOfMonth(chosen);
    const length = shifted(firstOfMonth(chosen, +1), -1).getDate();
    const days = Array.from({ length }, (_, index) => dayButton(shifted(first, index)));
    days[0].style.gridColumnStart = first.getDay() || 7;
    const heads = WEEKDAYS.map((name) => element("span", { ariaHidden: true }, name));
    byId("days").replaceChildren(...heads, ...days);
    return days[chosen.getDate() - 1];
  }

  function dayButton(day) {
    const dots = levelButtons.map(({ dataset: { level } }) => {
      const dot = element("i", { className: progress(slotOf(day, level)) ?? "" });
      dot.dataset.level = level;
      return dot;
    });
    const won = dots.filter((dot) => dot.className === "won").length;
    const properties = {
      ariaLabel: inWords(day, { dateStyle: "long" }) + (won ? `, ${won} won` : ""),
      ariaPressed: +day === +chosen,
      ariaCurrent: +day === +today ? "date" : null,
      tabIndex: +day === +chosen ? 0 : -1,
      disabled: day > today,
      onclick: () => {
        choose(day).focus({ preventScroll: true });
        byId("daily-levels").scrollIntoView({ block: "nearest" });
      },
    };
    return element("button", properties, day.getDate(), element("span", {}, ...dots));
  }

  return () => {
    today = shifted(new Date(), 0);
    choose(today);
    openAtDraw(dialog);
  };
}
