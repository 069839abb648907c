// A form that is sent before its page has loaded takes that page's place in the history, so Back leads to the editor.
document.getElementById("fight").submit();
