"""Misunderstandings in pupils' work: finding them, and showing one to the class."""
