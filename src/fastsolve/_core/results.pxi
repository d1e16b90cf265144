# Answers to Results. In Python this takes twice as long, which shows on an easy deal.


def result_maker(type kind, tuple verdicts, tuple stops):
    """A function that fills the frozen dataclass of result.py, past its slow `__init__`."""

    def result_of(tuple answer, rules):
        verdict, line, length, lower_bound, nodes, seconds, stopped = answer
        result = kind.__new__(kind)
        cdef dict fields = result.__dict__
        fields["verdict"] = verdicts[<int>verdict]
        fields["rules"] = rules
        fields["line"] = line
        fields["length"] = length
        fields["lower_bound"] = lower_bound
        fields["is_shortest"] = length is not None and length == lower_bound
        fields["nodes"] = nodes
        fields["seconds"] = seconds
        fields["stopped"] = stops[<int>stopped]
        return result

    return result_of
