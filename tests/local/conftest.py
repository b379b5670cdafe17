from tests.support.served import serve  # noqa: F401
