"""The small line icons of the pages, on a 24-unit square."""

PATHS = {
    "arena": "M4 4h16v16H4zM4 12h16M12 4v16M8 8h0M16 16h0",
    "back": "M15 5l-7 7 7 7",
    "book": "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zv14",
    "bot": "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8V4M9 13v1M15 13v1",
    "bulb": "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
    "camera": "M3 8h4l2-3h6l2 3h4v11H3zM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z",
    "cards": "M9 3h6v6H9zM3 15h6v6H3zM15 15h6v6h-6zM12 9v3M6 15v-3h12v3",
    "check": "M4 13l5 5L20 6",
    "crown": "M5 19 3 7l5 4 4-7 4 7 5-4-2 12z",
    "download": "M12 4v11M7 11l5 5 5-5M4 20h16",
    "edit": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "file": "M4 5h16v14H4zM4 16l5-5 4 4 3-3 4 4M15 9h0",
    "flag": "M5 21V4h13l-3 4 3 4H5",
    "globe": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
    "party": "M4 20l4-13 9 9zM14 4v2M19 5l-4 4M20 11h-2",
    "play": "M7 4l13 8-13 8z",
    "plus": "M12 5v14M5 12h14",
    "print": "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
    "sheet": "M5 3h14v18H5zM9 8h6M9 12h6M9 16h4",
    "switch": "M4 8h15l-4-4M20 16H5l4 4",
    "trash": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "trophy": "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
}


def icon_svg(name: str) -> str:
    return f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{PATHS[name]}"/></svg>'
