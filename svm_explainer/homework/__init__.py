"""Homework with no accounts and no server: a set is a link, and a hand-in is a code.

problem_set, hand_in, progress   what is stored (see docs/formats.md)
deliveries, pile, marks          from a course system's files to a table of marks
pages                            what the three pages share
composing, working, marking      the pages on which homework is set, done and marked
"""
