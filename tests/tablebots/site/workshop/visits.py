"""Short ways to read the workshop's pages."""

import json
import re


def embedded(response):
    """The JSON that a page hands to its script."""
    return json.loads(re.search(r'<script[^>]* type="application/json">(.*?)</script>', response.text)[1])


def watch(client, **query):
    """The simulator's page, and the link that it settles on."""
    response = client.get("/simulator/", query, follow=True)
    return response, response.redirect_chain[-1][0] if response.redirect_chain else None


def shown_seats(response):
    return [seat for seat, move in enumerate(embedded(response)["frames"][1]) if "path" in move]


def moves(frames):
    return [[{key: move[key] for key in ("action", "x", "y", "heading", "life")} for move in turn] for turn in frames]


def turns_of(response):
    return moves(embedded(response)["frames"][1:])
