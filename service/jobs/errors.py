"""What can stop a job."""


class JobsUnavailableError(Exception):
    pass


class EvictingRedisError(JobsUnavailableError):
    pass


class TooManyJobsError(Exception):
    pass


class JobGoneError(Exception):
    """It has ended, or was deleted."""


class JobFailedError(Exception):
    """Through no fault in the request's fields."""


# These two are no `Exception`, which a batch would take for the fault of one item.


class StoppedError(BaseException):
    pass


class TooLongHereError(BaseException):
    pass
