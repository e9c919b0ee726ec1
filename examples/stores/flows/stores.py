"""Turns DB_LIST into one connection for each store."""


def connection(store):
    # On servers, with these three ENV_ names in .env:
    # return f"Server={ENV_DB_HOST};Port=3306;Database={store};Uid={ENV_DB_USER};Pwd={ENV_DB_PASS}"
    return f"Driver=sqlite;Data Source=../data/{store}.db"


stores = [name.strip() for name in DB_LIST.split(",") if name.strip()]

variables = {
    # A comma ends a connection, so one inside a password is written \,
    "STORES": ",".join(connection(store).replace(",", "\\,") for store in stores),
}
