approaches:
- id: segmentation
  paradigm: supervised
  title: label each pixel of a picture
  about: >-
    The model outlines regions by giving every pixel a class. Labels are costly: one street scene in
    Cityscapes took over 1.5 hours to label and check.
  task: Outline each class in a new picture.
  experience: Pictures with their regions painted in.
  measure: >-
    The overlap with the true regions (Dice) for each class, against judging each pixel by its
    colour.
  data_needed: Dozens to hundreds of painted pictures, from every device that will be used.
  predicts: true

risks:
- id: device_shift
  when: &this {approach: [segmentation]}
  title: Another camera is another world
  text: >-
    Lighting, stain and scanner change the pixels more than the subject does.
  weight: 6

checklist:
- id: split-by-subject
  list: evaluation
  when: *this
  title: Keep each subject's pictures together
  do: >-
    Split by patient, slide or scene, never by tile, and look at the worst outlines.
  prevents: Testing on the other half of a training picture.
