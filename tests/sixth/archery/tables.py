from firelane.tables.cells import Amount, Positive, Row
from firelane.tables.printed import Tables


class Bow(Row):
    reach: Positive
    needs: Amount


class ArcheryTables(Tables):
    bows: dict[str, Bow]
