description: A tutor picks the next exercise, and learning shows only at the end of the unit. The pupils are simulated.
labels: no
sequential: yes
simulation: yes
situations: few
unit: one lesson of one pupil
use: setting the next exercise
personal_data: no
