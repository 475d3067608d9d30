"""Logging each run to MLflow too, for a project whose answers ask for it."""

import os
import re
import tempfile
from pathlib import Path

from advisor_runtime.project.approach import Plugin
from advisor_runtime.project.archive import REPORTS, Run
from advisor_runtime.project.project import Project
from advisor_runtime.utils.errors import notice

URI = "MLFLOW_TRACKING_URI"


def log(project: Project, run: Run) -> None:
    """Send the scores, fingerprints and reports. The model and the held-out rows stay here."""
    os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")
    from mlflow import MlflowClient
    from mlflow.exceptions import MlflowException

    store, results, name = project.model_path.with_name("mlflow"), run.results, project.package.name
    if is_local := URI not in os.environ:
        store.mkdir(exist_ok=True)
    try:
        client = MlflowClient(f"sqlite:///{store / 'mlflow.db'}" if is_local else None)
        found = client.get_experiment_by_name(name)
        files = store.as_uri() if is_local else None
        experiment = found.experiment_id if found else client.create_experiment(name, files)
        logged = client.create_run(experiment, run_name=f"run {run.id}").info.run_id
        about = {
            "approach": results["approach"],
            "git": run.about["git"],
            **results["fingerprints"],
        }
        for key, value in (about | {"shipped": results["facts"].get("shipped")}).items():
            client.log_param(logged, key, value)
        for metric, score in results["metrics"].items():
            for part, ending in (("value", ""), ("low", "_low"), ("high", "_high")):
                if part in score:
                    client.log_metric(logged, re.sub(r"[^\w.-]", "_", metric) + ending, score[part])
        with tempfile.TemporaryDirectory() as folder:
            for file in REPORTS:
                Path(folder, file).write_bytes(run.read(file) or b"")
            client.log_artifacts(logged, folder)
        client.set_terminated(logged)
    except MlflowException as error:  # its message may hold the address, with a password
        notice(
            f"Run {run.id} is kept here, but MLflow refused it ({error.error_code}). Check {URI}."
        )


PLUGIN = Plugin(after_run=log)
