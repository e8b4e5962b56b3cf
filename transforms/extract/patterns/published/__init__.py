"""The method of Burget (2017) and Kotraš (2022), which pairs each field with the identifying one."""
