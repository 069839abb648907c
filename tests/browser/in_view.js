// What test_in_view.py does inside a page.

window.probe = (() => {
  const NONSENSE = "\0".padEnd(400, "?");
  const TYPED =
    "textarea, input:is(:not([type]), [type=text], [type=password], [type=email], [type=number], [type=date])";
  let spoiled = false;

  const shows = (part) => part.checkVisibility() && part.getBoundingClientRect().height > 0;
  const name = (part) => `“${part.textContent.trim().replace(/\s+/g, " ").slice(0, 30) || part.name || part.id}”`;
  const faceOf = (field) => (field.matches(".unseen") ? field.closest("label") : field);
  const fieldsOf = (form) => [...form.querySelectorAll("input, select, textarea")].filter(shows);
  const alerts = () =>
    [...document.querySelectorAll("[role=alert]")].filter((part) => shows(part) && part.textContent.trim());

  // Of something tall, the top is enough.
  function hidden(part, tallest = Infinity) {
    const { left, top, width, height } = part.getBoundingClientRect();
    for (const y of [top + 3, top + Math.min(height, tallest) - 3]) {
      const over = document.elementFromPoint(left + width / 2, y);
      if (!over) return [`${name(part)} is off the screen`];
      if (!part.contains(over)) return [`${name(part)} is behind ${name(over)}`];
    }
    return [];
  }

  function opened(index) {
    const form = document.forms[index];
    for (const fold of document.querySelectorAll("details")) {
      if (fold.contains(form) || form.contains(fold)) fold.open = true;
    }
    return form;
  }

  function steps(form) {
    return [...form.querySelectorAll("button:not([type=button]), label.button")].filter(shows);
  }

  function stepAfter(field) {
    const face = faceOf(field);
    const after = (step) => step === face || face.compareDocumentPosition(step) & Node.DOCUMENT_POSITION_FOLLOWING;
    const later = steps(field.form).filter(after);
    return later.find((step) => step.matches("button:not(.small), .primary")) ?? later[0] ?? steps(field.form)[0];
  }

  // A form's only field has just been scrolled clear of the tab bar, with no room yet for the button below it.
  // Where a hint lies between them, the button has to rest on the screen's edge to be in view at all.
  function coveredOnArrival(form) {
    const [field, ...others] = fieldsOf(form);
    if (others.length || !field?.matches(".field > input:not([aria-describedby])")) return [];
    document.documentElement.style.setProperty("--next-step", "0px");
    field.scrollIntoView({ block: "end" });
    document.documentElement.style.removeProperty("--next-step");
    return hidden(field).map((fault) => `on arriving, ${fault}`);
  }

  function type(field, text) {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function fill(form, values) {
    for (const field of form.querySelectorAll(TYPED)) {
      if (field.name in values) field.value = [values[field.name]].flat()[0];
    }
  }

  return {
    hidden,
    type,

    // Goes to each field from the top of the page, as a player does. A form with none has only its buttons.
    async walkThrough(index) {
      const form = opened(index);
      const faults = coveredOnArrival(form);
      scrollTo(0, 0);
      for (const part of fieldsOf(form).length ? fieldsOf(form) : steps(form)) {
        if (part.disabled) continue;
        part.focus();
        await new Promise(requestAnimationFrame);
        faults.push(...hidden(faceOf(part), 40));
        // A picker whose own button waits for a file is itself the next step. test_upload.py goes on from there.
        if (part.matches("button") || part.closest(".upload")?.querySelector("[data-button][hidden]")) continue;
        if (stepAfter(part).matches(".after-choices")) continue;
        faults.push(...hidden(stepAfter(part)).map((fault) => `at ${name(part)}, ${fault}`));
      }
      return faults.slice(0, 1);
    },

    send(values) {
      const form = document.querySelector(`[name="${Object.keys(values)[0]}"]`).form;
      fill(form, values);
      form.requestSubmit();
    },

    // Fills the form in, with nonsense in the field that is farthest down, and sends it.
    spoil(index, values) {
      const form = opened(index);
      const last = fieldsOf(form).findLast((field) => field.matches(TYPED) && field.name);
      if (!last || form.matches("[role=search]")) return false;
      fill(form, values);
      if (last.matches("input")) last.type = "text";
      type(last, NONSENSE);
      form.noValidate = spoiled = true;
      last.focus();
      setTimeout(() => stepAfter(last).click());
      return true;
    },

    answered: () => (spoiled ? alerts().length : document.readyState === "complete"),

    async errorFaults() {
      await new Promise(requestAnimationFrame);
      const [first] = alerts();
      if (!first) return ["nonsense gave no error"];
      const faults = hidden(first);
      // A screen reader says nothing of an alert that came with the page, unless it has the focus.
      if (!spoiled && document.activeElement !== first) faults.push(`${name(first)} is not announced`);
      const field = first.closest(".field")?.querySelector("input, select, textarea");
      if (field) faults.push(...hidden(faceOf(field), 40), ...hidden(stepAfter(field)));
      return faults.map((fault) => `after a mistake, ${fault}`);
    },
  };
})();
