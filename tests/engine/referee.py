"""Wins by threats, found by trying every square. It shares no code with the engine."""

from functools import cache

DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]


class Referee:
    """A board is two frozensets of squares: those of the mover, and those of the opponent."""

    def __init__(self, size, run):
        self.size, self.run = size, run
        self.wins_within = cache(self.wins_within)
        self.winning_squares = cache(self.winning_squares)
        self.rays = cache(self.rays)

    def rays(self, square):
        """For each direction, the squares that lead away from this one on both sides."""

        def ray(down, across):
            row, column = divmod(square, self.size)
            places = [(row + down * step, column + across * step) for step in range(1, self.run)]
            inside = range(self.size)
            return [r * self.size + c for r, c in places if r in inside and c in inside]

        return [(ray(down, across), ray(-down, -across)) for down, across in DIRECTIONS]

    def completes(self, marks, square):
        for both_sides in self.rays(square):
            length = 1
            for ray in both_sides:
                for other in ray:
                    if other not in marks:
                        break
                    length += 1
            if length >= self.run:
                return True
        return False

    def empty(self, mine, theirs):
        return [n for n in range(self.size**2) if n not in mine and n not in theirs]

    def winning_squares(self, mine, theirs):
        return [n for n in self.empty(mine, theirs) if self.completes(mine, n)]

    def wins_within(self, mine, theirs, threats):
        """Whether the mover wins at once, or by this many threats at most."""
        if self.winning_squares(mine, theirs):
            return True
        squares = self.empty(mine, theirs) if threats else []
        return any(self.begins_a_win(mine, theirs, square, threats) for square in squares)

    def begins_a_win(self, mine, theirs, square, threats):
        if self.completes(mine, square):
            return True
        # A new threat lies on a line through the new mark, with enough marks near it.
        lines = [[*one, *other] for one, other in self.rays(square)]
        mine |= {square}
        near = [n for line in lines if len(mine.intersection(line)) >= self.run - 2 for n in line]
        gaps = {n for n in near if n not in mine | theirs and self.completes(mine, n)}
        gaps |= set(self.winning_squares(mine - {square}, theirs))
        if not gaps or set(self.winning_squares(theirs, mine - {square})) - {square}:
            return False
        return len(gaps) > 1 or self.wins_within(mine, theirs | gaps, threats - 1)

    def allows_a_win(self, mine, theirs, square):
        return not self.completes(mine, square) and self.wins_within(theirs, mine | {square}, 4)


def sides(moves):
    """The mover's squares and the opponent's, after these moves."""
    return frozenset(moves[-2::-2]), frozenset(moves[-1::-2])
