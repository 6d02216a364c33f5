"""The ships' names, in trios from myth, history and old stories."""

TRIOS = (
    ("Clotho", "Lachesis", "Atropos"),
    ("Athos", "Porthos", "Aramis"),
    ("Urd", "Verdandi", "Skuld"),
    ("Alecto", "Megaera", "Tisiphone"),
    ("Caesar", "Pompey", "Crassus"),
    ("Wynken", "Blynken", "Nod"),
    ("Stheno", "Euryale", "Medusa"),
    ("Caspar", "Melchior", "Balthazar"),
    ("Goneril", "Regan", "Cordelia"),
    ("Odin", "Vili", "Vé"),
    ("Brontes", "Steropes", "Arges"),
    ("Ériu", "Banba", "Fódla"),
    ("Eunomia", "Dike", "Eirene"),
    ("Osiris", "Isis", "Horus"),
)


def racer_names(seed: int, seat_shown: int = 0) -> tuple[str, ...]:
    """Returns a name for each seat. Consecutive seeds never give the same three ships."""
    return ("Player" if seat_shown else "You", *TRIOS[seed % len(TRIOS)])
