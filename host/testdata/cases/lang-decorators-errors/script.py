import functools
import traceback
from contextlib import contextmanager, suppress

steps = []


class ConfigError(Exception):
    def __init__(self, key, problem="is missing"):
        super().__init__(f"{key} {problem}")
        self.key = key


def fallback(default, *errors):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            try:
                return function(*args, **kwargs)
            except errors as error:
                steps.append(f"{function.__name__}: {type(error).__name__}: {error}")
                return default
        return wrapper
    return decorate


@contextmanager
def step(name):
    steps.append(">" + name)
    try:
        yield
    finally:
        steps.append("<" + name)


@fallback(-1, KeyError, ValueError, TypeError, IndexError, AttributeError, ZeroDivisionError)
def share(key):
    done, total = SETTINGS[key].split("/")
    return round(100 * int(done) / float(total), 1)


def require(key):
    if not (value := SETTINGS.get(key)):
        raise ConfigError(key)
    return value


with step("shares"):
    shares = {key: share(key) for key in [*SETTINGS, "absent"]}

with step("required"), suppress(ConfigError):
    require("none")
    steps.append("not reached")

try:
    assert all(v >= 0 for v in shares.values()), f"{sum(v < 0 for v in shares.values())} bad settings"
except AssertionError:
    last_line = traceback.format_exc().strip().splitlines()[-1]

variables = dict(Shares=shares, Steps=steps, Error=last_line, Name=share.__name__)
