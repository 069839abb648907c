"""Classes: accounts for pupils, their login slips, and the organiser's status board."""
