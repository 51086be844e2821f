"""While a change is open, triggers copy every row that it touches into `change_row`.

So no query has to think about undoing. The triggers are temporary, and always match the schema.
"""

from core.store.relations import LASTING, Relations

_OPENING = """
    CREATE TEMP TABLE open_change (id INTEGER);
    CREATE TEMP TRIGGER change_opens AFTER INSERT ON main.change
    BEGIN INSERT INTO open_change VALUES (new.id); END;
"""


def triggers(relations: Relations) -> str:
    script = _OPENING
    for table in relations.undoable:
        old, new = as_json(relations, table, "old"), as_json(relations, table, "new")
        script += _trigger(table, "UPDATE", "old.id", old, new)
        if table not in LASTING:
            script += _trigger(table, "INSERT", "new.id", "NULL", new)
            script += _trigger(table, "DELETE", "old.id", old, "NULL")
    return script


def as_json(relations: Relations, table: str, row: str) -> str:
    """SQL for a row of the table, in the form in which it is recorded."""
    pairs = (f"'{column}', {row}.{column}" for column in relations.defaults[table])
    return f"json_object({', '.join(pairs)})"


def _trigger(table: str, event: str, id: str, before: str, after: str) -> str:
    return f"""
    CREATE TEMP TRIGGER record_{table}_{event} AFTER {event} ON main.{table} BEGIN
        INSERT INTO change_row SELECT id, '{table}', {id}, {before}, {after}
        FROM open_change WHERE true
        ON CONFLICT DO UPDATE SET after = excluded.after;
    END;"""
