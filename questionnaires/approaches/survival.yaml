approaches:
- id: survival
  paradigm: supervised
  title: learn how long until an event
  about: >-
    Some cases have not had the event when the data ends. Survival models use what is known of them,
    that they lasted at least this long, where a classifier would call them a no.
  task: Give the chance that the event has happened by each future time.
  experience: For each case, how long it was followed and whether the event came.
  measure: Whether earlier events get higher risks, and whether the chances hold at your horizon.
  data_needed: It is the number of events that counts, not of rows.
  predicts: true

questions:
- id: event
  stage: data
  type: column
  prompt: Which column says whether the event happened?
  help: The target is then the time until the event, or until the case was last seen.
  ask_if: {approach: [survival]}
  sets: event
  stand_in: the event column

risks:
- id: censoring
  when: &this {approach: [survival]}
  title: Cases may drop out for a reason
  text: >-
    The methods assume that those lost from view are like those who stay. If the sickest leave
    first, risks come out too low.
  weight: 6

checklist:
- id: time-zero
  list: data
  when: *this
  title: Start every clock at the same kind of moment
  do: >-
    Measure {target} from {moment}, and use no input that needs a case to have lasted beyond it.
  prevents: Crediting a treatment with the time that people had to survive to get it.
- id: competing-events
  list: evaluation
  when: *this
  title: List what else can end a case
  do: >-
    Say how {event} records a case that ended for another reason, such as death before relapse.
  prevents: Overstating a risk by treating those cases as still open.
