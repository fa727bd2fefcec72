from typing import Optional

from defext_allennlp.evaluation.reports import Report
from defext_allennlp.plugin.studies.configs import Config, read_roles, seeds_of, with_seed
from defext_allennlp.plugin.studies.runs import Run, Study
from defext_allennlp.plugin.studies.summaries import add_runs


def repeat(study: Study, config: Config, *, seeds: int, test: Optional[str]) -> Report:
    """Trains the config as it is, with each of several seeds."""
    data = read_roles(config, test)

    def run_with(seed: int) -> Run:
        return Run(f"seed-{seed}", with_seed(config, seed), data)

    # `defext compare` takes all the seeds in a folder for one model's.
    for result in study.folder.glob("seed-*.json"):
        if (seed := result.stem.removeprefix("seed-")).isdecimal():
            study.refuse_if_changed(run_with(int(seed)))

    runs = list(map(run_with, seeds_of(config, seeds)))
    done = study.complete(runs)
    summary = {"scored": test or config["validation_data_path"], "runs": list(done)}
    report = Report(summary, [run.name for run in runs if run.name not in done])
    if done:
        add_runs(report, list(done.values()), "seeds")
        report.notes.append("The intervals cover the luck of seeds alone, on this very data.")
    if done and not test:
        report.notes.append("This data also chose each run's epoch. For a fair score, give --test.")
    return report
