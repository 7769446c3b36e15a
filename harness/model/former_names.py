"""Settings that a release wrote under another name. Rubrics that have them mean the same."""

_FORMER_NAMES = {
    "decomposition.whole_game_review_statements": "decomposition.main_jobs_review_statements",
    "decomposition.whole_game_fail_statements": "decomposition.main_jobs_fail_statements",
}


def current_name(setting: str) -> str:
    return _FORMER_NAMES.get(setting, setting)
