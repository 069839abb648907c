// A new league starts in its founder's time zone.

const menu = document.querySelector("select[name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if ([...menu.options].some((option) => option.value === here)) menu.value = here;
