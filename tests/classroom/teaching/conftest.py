from tests.classroom.live.conftest import lesson

__all__ = ["lesson"]
