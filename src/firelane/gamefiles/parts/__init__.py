"""A game file as a rule set: its procedures, its tables, and the parts that give it battles, balance and paper."""
