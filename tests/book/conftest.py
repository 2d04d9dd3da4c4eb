from tests.table.conftest import ada, game, guard  # noqa: F401
