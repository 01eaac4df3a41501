name: "Sample: all correct"
country: Brazil
group: Sample user group A
