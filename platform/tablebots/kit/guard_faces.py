"""The guards' faces, on the 64-unit square of `portraits.py` and in its ink and colours."""

GUARD_FACES = {
    "lighthouse": (
        '<path d="M24 14 2 7v15zm16 0 22-7v15z" fill="#ffc233" stroke="none"/>'
        '<path d="M24 10h16v12H24z" fill="#ffc233"/><path d="m22 10 10-7 10 7z" fill="#f2694a"/>'
        '<path d="M20 22h24l6 38H14z" fill="#fff"/><path d="M16.5 45h31l1.5 9H15z" fill="#f2694a"/>'
        '<path d="M17 22h30"/><path d="M26 31h0M38 31h0" stroke-width="6"/><path d="M28 38q4 3 8 0"/>'
    ),
    "hedgehog": (
        '<path d="m10 52-7-8 6-5-6-9 9-2-2-11 10 2 3-12 9 7 9-7 3 12 10-2-2 11 9 2-6 9 6 5-7 8z" fill="#b9794a"/>'
        '<path d="M14 42q0-15 11-15l7 5 7-5q11 0 11 15 0 11-18 18-18-7-18-18z" fill="#ffe2b0"/>'
        '<path d="M24 40h0M40 40h0" stroke-width="6"/><circle cx="32" cy="50" r="3" fill="#20233a"/>'
    ),
    "gambler": (
        '<path d="M32 21v-5"/><circle cx="32" cy="10" r="7" fill="#ffc233"/><path d="M32 8v4"/>'
        '<rect x="10" y="21" width="44" height="39" rx="9" fill="#fff"/>'
        '<path d="M21 33h0M32 41h0M43 33h0" stroke="#f2694a" stroke-width="9"/><path d="M21 50q13 7 23-3"/>'
    ),
    "moonwalker": (
        '<path d="m46 16 6-8"/><circle cx="53" cy="7" r="3.5" fill="#f2694a"/>'
        '<rect x="3" y="29" width="58" height="14" rx="4" fill="#9b80f2"/><circle cx="32" cy="35" r="24" fill="#fff"/>'
        '<rect x="15" y="23" width="34" height="23" rx="11" fill="#20233a"/>'
        '<path d="M24 33h0M34 33h0" stroke="#8ff" stroke-width="6"/><path d="M25 40q4 2 8 0" stroke="#8ff"/>'
        '<path d="M27 52h10"/>'
    ),
    "crab": (
        '<path d="m14 38-4-12m40 12 4-12M14 50l-9 5m45-5 9 5M21 56l-5 5m27-5 5 5M26 34v-8m12 8v-8"/>'
        '<path d="M7 7q-6 9-3 15t12 2q4-5 0-16l-5 9zm50 0q6 9 3 15t-12 2q-4-5 0-16l5 9z" fill="#f2694a"/>'
        '<ellipse cx="32" cy="44" rx="22" ry="13" fill="#f2694a"/>'
        '<circle cx="26" cy="23" r="5.5" fill="#fff"/><circle cx="38" cy="23" r="5.5" fill="#fff"/>'
        '<path d="M27 23h0M39 23h0" stroke-width="4.5"/><path d="M24 44q8 7 16 0"/>'
    ),
    "squid": (
        '<path d="M32 3 9 22h46z" fill="#9b80f2"/>'
        '<path d="M17 28q0-12 15-25 15 13 15 25v16q1 7 9 9-4 8-15 0-1 9-5 8-3 0-4-8-1 8-4 8-4 1-5-8-11 8-15 0 8-2 9-9z"'
        ' fill="#f58bbd"/><circle cx="25" cy="33" r="6" fill="#fff"/><circle cx="39" cy="33" r="6" fill="#fff"/>'
        '<path d="M25 32h0M39 32h0M32 44h0" stroke-width="5"/>'
    ),
    "medic": (
        '<rect x="3" y="34" width="58" height="12" rx="4" fill="#fff"/>'
        '<rect x="9" y="21" width="46" height="39" rx="14" fill="#54c17a"/>'
        '<path d="M16 27 12 5h40l-4 22z" fill="#fff"/>'
        '<path d="M32 22q-9-6-6-11 3-3 6 1 3-4 6-1 3 5-6 11z" fill="#f2694a" stroke-width="2"/>'
        '<path d="M19 38q5 6 10 0M35 38q5 6 10 0M26 50q6 5 12 0"/>'
    ),
    "elephant": (
        '<path d="M20 16Q2 6 2 28q0 20 18 14zm24 0Q62 6 62 28q0 20-18 14z" fill="#f58bbd"/>'
        '<path d="M22 41q-4 7-1 13 4-4 6-10zm20 0q4 7 1 13-4-4-6-10z" fill="#fff" stroke-width="2"/>'
        '<path d="M15 27a17 17 0 0 1 34 0q0 13-11 17v11q0 6-6 6t-6-6V44q-11-4-11-17z" fill="#5da2f5"/>'
        '<path d="M24 28h0M40 28h0" stroke-width="6"/><path d="M30 41h4m-4 6h4m-4 6h4" stroke-width="2"/>'
    ),
    "boxer": (
        '<rect x="12" y="5" width="40" height="43" rx="10" fill="#ffc233"/><path d="M12 13h40v6H12z" fill="#5da2f5"/>'
        '<path d="m19 24 9 3m17-3-9 3M28 38h8"/><path d="M24 31h0M40 31h0" stroke-width="5"/>'
        '<path d="M7 54h15v7H7zm35 0h15v7H42z" fill="#fff"/>'
        '<circle cx="14" cy="46" r="11" fill="#f2694a"/><circle cx="50" cy="46" r="11" fill="#f2694a"/>'
        '<path d="M20 45q-5 1-4 6m28-6q5 1 4 6" stroke-width="2"/>'
    ),
    "mole": (
        '<path d="M12 56V28h40v28z" fill="#a79bb5"/><path d="M11 24a21 19 0 0 1 42 0h4v4H7v-4z" fill="#f79a3e"/>'
        '<circle cx="32" cy="15" r="5" fill="#fff"/><path d="m19 34 6 2-6 2m26-4-6 2 6 2"/>'
        '<path d="M29 46h6v6h-6z" fill="#fff" stroke-width="2"/>'
        '<ellipse cx="32" cy="42" rx="5.5" ry="4" fill="#f58bbd"/>'
        '<path d="M2 61q3-12 13-8 5-2 9 3h16q4-5 9-3 10-4 13 8z" fill="#b9794a"/>'
    ),
    "dancer": (
        '<circle cx="32" cy="9" r="6" fill="#9b80f2"/>'
        '<path d="M18 42 3 53l9 1 2 7 9-4 9 5 9-5 9 4 2-7 9-1-15-11z" fill="#f58bbd"/>'
        '<circle cx="32" cy="32" r="19" fill="#27b3b5"/>'
        '<path d="M14 27a19 19 0 0 1 36 0q-13 0-18-8-5 8-18 8z" fill="#9b80f2"/>'
        '<path d="M21 35q4-5 8 0m6 0q4-5 8 0"/><path d="M27 41h10a5 5 0 0 1-10 0z" fill="#fff" stroke-width="2"/>'
    ),
    "warden": (
        '<path d="M29 18Q24 1 41 3q10 2 12 11-12-6-17 4z" fill="#f2694a"/>'
        '<path d="M10 38a22 22 0 0 1 44 0v14l-22 9-22-9z" fill="#b8c2d6"/>'
        '<path d="M16 30h32v8l-16 4-16-4z" fill="#20233a"/>'
        '<path d="M25 35h0M39 35h0" stroke="#ffc233" stroke-width="5"/>'
        '<path d="M32 17v13M24 47v4m8-3v6m8-7v4"/>'
    ),
}
